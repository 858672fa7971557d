# Sourced by the scripts in this folder. Everything here speaks on standard error.

build_packages=(g++ cmake ninja-build libfmt-dev libcli11-dev nlohmann-json3-dev rapidjson-dev libpugixml-dev)

# Installs the Debian packages that are missing. Other systems are told what is needed.
require_packages() {
  if ! command -v apt-get >/dev/null; then
    if ! command -v cmake >/dev/null || ! command -v ninja >/dev/null || [ ! -d build ]; then
      echo "This is not Debian or Ubuntu, so install these yourself, by your system's names: $*" >&2
    fi
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing with apt-get: ${missing[*]}" >&2
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Shows a command's output only if it fails.
quietly() {
  local output
  output=$("$@" 2>&1) || { echo "$output" >&2; return 1; }
}

require_python_tools() {
  cmp -s tests/requirements.txt build/venv/requirements.txt && return
  echo "Installing into build/venv with pip: $(cut -d';' -f1 tests/requirements.txt | xargs)" >&2
  python3 -m venv build/venv
  quietly build/venv/bin/pip install -r tests/requirements.txt
  cp tests/requirements.txt build/venv/
}

# Installs conda-forge's packages into build/NAME, and puts its programs on PATH. Usage: NAME PACKAGE...
require_conda_packages() {
  local folder=$PWD/build/$1
  shift
  if [ "$(cat "$folder/packages.txt" 2>/dev/null)" != "$*" ]; then
    command -v micromamba >/dev/null || { echo "This needs micromamba, to install from conda-forge: $*" >&2; return 1; }
    echo "Installing into $folder with micromamba: $*" >&2
    quietly micromamba create -y -p "$folder" --override-channels -c conda-forge "$@"
    echo "$*" >"$folder/packages.txt"
  fi
  export PATH=$folder/bin:$PATH CONDA_PREFIX=$folder
}

# NVIDIA's own builds of these, from PyPI, go into build/nvidia/bin. The ptxas is one with known
# faults, and mended/ has a later one.
require_nvidia_tools() {
  [ ! -e build/nvidia/bin ] || return 0
  require_packages python3-venv
  echo "Installing into build/nvidia with pip: ptxas, nvdisasm and cuobjdump" >&2
  python3 -m venv build/nvidia/venv
  local install=(quietly build/nvidia/venv/bin/pip install --no-deps --upgrade --target)
  "${install[@]}" build/nvidia/13.0 nvidia-cuda-nvcc==13.0.88 'nvidia-cuda-nvdisasm==13.5.*' 'nvidia-cuda-cuobjdump==13.5.*'
  "${install[@]}" build/nvidia/13.5 'nvidia-cuda-nvcc==13.5.*'
  mkdir -p build/nvidia/{bin,mended}
  ln -sf ../13.5/nvidia/cu13/bin/ptxas build/nvidia/mended/
  ln -sf ../13.0/nvidia/cu13/bin/{ptxas,nvdisasm,cuobjdump} build/nvidia/bin/
}
