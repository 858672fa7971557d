"""Each way to get bitoracle, tried from outside the checkout."""

import json
import re
import shutil
import sys

import pytest
from harness import BUILD, COMMAND, ROOT, TOY, needs, run, succeed

QUICK_BUILD = ["-DCMAKE_UNITY_BUILD=ON", "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0"]
IN_THE_COMMAND = ["fmt", "CLI11", "nlohmann-json", "rapidjson", "pugixml"]


def readme_block(language):
    return re.search(rf"^```{language}\n(.*?)^```", (ROOT / "README.md").read_text(), re.M | re.S)[
        1
    ]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed")
    succeed("cmake", "--install", BUILD, "--prefix", folder / "first")
    return (folder / "first").rename(folder / "moved")


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree, uncommitted changes included, as a repository of its own."""
    folder = tmp_path_factory.mktemp("repository")
    for name in succeed("git", "ls-files", "-co", "--exclude-standard", cwd=ROOT).splitlines():
        if (ROOT / name).exists():
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, folder / name)
    git = ["git", "-C", folder, "-c", "user.name=test", "-c", "user.email=test@example.org"]
    for words in (["init", "-b", "main"], ["add", "-A"], ["commit", "--no-gpg-sign", "-m", "copy"]):
        succeed(*git, *words)
    return folder


def build_consumer(folder, *options, with_readme_example=False):
    shutil.copytree(ROOT / "tests/consumer", folder / "source")
    if with_readme_example:
        (folder / "source/from_readme.cpp").write_text(readme_block("cpp"))
    build = folder / "build"
    succeed(
        "cmake",
        "-S",
        folder / "source",
        "-B",
        build,
        "-GNinja",
        "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON",
        *options,
    )
    succeed("cmake", "--build", build, "-j", "1")
    succeed(build / "headers_only")
    if with_readme_example:
        assert "bfe.u32 0x1, 0x0, 0x20 -> 0x0  # expected 0x1" in run(build / "from_readme").stdout
    return build


def test_find_package_on_a_moved_tree(installed, tmp_path):
    options = [f"-DCMAKE_PREFIX_PATH={installed}", "-DCMAKE_DISABLE_FIND_PACKAGE_fmt=ON"]
    build_consumer(tmp_path, "-DFROM=package", *options, with_readme_example=True)
    assert "0xbe" in succeed(installed / "bin/bitoracle", "eval", "bfe.u32 0xdeadbeef, 8, 8")


@pytest.mark.parametrize("has_libraries", [False, True])
def test_a_fetched_isa_brings_no_dependency_flag_or_test(repository, tmp_path, has_libraries):
    absent = ["CLI11", "Catch2", "rapidcheck"] + ["fmt", "nlohmann_json"] * (not has_libraries)
    options = without(*absent)
    build = build_consumer(tmp_path, "-DFROM=git", f"-DSOURCE=file://{repository}", *options)
    assert [path.name for path in build.rglob("*.o")] == ["headers_only.cpp.o"]
    commands = json.loads((build / "compile_commands.json").read_text())
    [command] = [each["command"] for each in commands if "headers_only" in each["file"]]
    assert not re.search(r" -[WOfm]", command)
    assert "Total Tests: 0" in succeed("ctest", "-N", cwd=build)


def test_isa_alone_installs_with_no_library_and_no_compiler(tmp_path):
    shutil.copytree(ROOT / "isa", tmp_path / "isa")
    no_compiler = {"CXX": "/no/such/compiler", "CC": "/no/such/compiler"}
    build = tmp_path / "isa-build"
    result = run("cmake", "-S", tmp_path / "isa", "-B", build, "-GNinja", env=no_compiler)
    assert (result.returncode, result.stderr) == (0, "")
    succeed("cmake", "--install", build, "--prefix", tmp_path / "prefix")
    consumer = build_consumer(tmp_path, "-DFROM=package", f"-DCMAKE_PREFIX_PATH={tmp_path}/prefix")
    [command] = json.loads((consumer / "compile_commands.json").read_text())
    assert not re.search(r" -[WOfm]", command["command"])


def test_the_whole_project_without_its_tools_and_libraries_installs_isa(tmp_path):
    options = ["-DBITORACLE_BUILD_TOOLS=OFF", *without("fmt", "nlohmann_json", "CLI11")]
    succeed("cmake", "-S", ROOT, "-B", tmp_path / "build", "-GNinja", *options)
    succeed("cmake", "--install", tmp_path / "build", "--prefix", tmp_path / "prefix")
    headers = {path.name for path in (tmp_path / "prefix/include/bitoracle").glob("*.h*")}
    assert headers == {path.name for path in (ROOT / "isa/include/bitoracle").glob("*.hpp")}


@needs("clang++")
def test_add_subdirectory_builds_the_library_and_no_tool(repository, tmp_path):
    options = ["-DCMAKE_CXX_COMPILER=clang++", *QUICK_BUILD, *without("CLI11", "pugixml")]
    source = ["-DFROM=subdirectory", f"-DSOURCE={repository}"]
    build_consumer(tmp_path, *source, *options, with_readme_example=True)


def test_the_documented_link_line_for_emu(installed, tmp_path):
    [line] = re.findall(r"^c\+\+ .*", (ROOT / "docs/libraries.md").read_text(), re.M)
    [library] = installed.rglob("libbitoracle_emu.a")
    line = line.replace("$PREFIX/lib", str(library.parent))
    (tmp_path / "app.cpp").write_text(readme_block("cpp"))
    succeed("sh", "-c", line, cwd=tmp_path, env={"PREFIX": str(installed)})
    assert "# expected 0x1" in run(tmp_path / "app").stdout


def build_cuda_consumer(folder, option):
    succeed("cmake", "-S", ROOT / "tests/consumer/cuda", "-B", folder, "-GNinja", option)
    succeed("cmake", "--build", folder, "-j", "1")
    succeed(folder / "in_a_kernel")


@needs("nvcc")
def test_find_package_from_a_cuda_only_project(installed, tmp_path):
    build_cuda_consumer(tmp_path, f"-DCMAKE_PREFIX_PATH={installed}")
    succeed(tmp_path / "by_name")


@needs("nvcc")
def test_add_subdirectory_from_a_cuda_only_project(tmp_path):
    build_cuda_consumer(tmp_path, f"-DSOURCE={ROOT}")


@needs("pkg-config")
def test_pkg_config_from_c(installed, tmp_path):
    [library] = installed.rglob("libbitoracle.so")
    env = {"PKG_CONFIG_PATH": f"{library.parent}/pkgconfig", "LD_LIBRARY_PATH": str(library.parent)}
    flags = succeed("pkg-config", "--cflags", "--libs", "bitoracle", env=env).split()
    strict = ["-std=c99", "-Wall", "-Wpedantic", "-Werror", "-pthread"]
    succeed("cc", *strict, ROOT / "tests/consumer/from_c.c", *flags, "-o", tmp_path / "from_c")
    succeed(tmp_path / "from_c", env=env)
    declared = re.findall(
        r"(bitoracle_\w+)\(", (installed / "include/bitoracle/bitoracle.h").read_text()
    )
    assert set(succeed("nm", "-Dj", "--defined-only", library).split()) == set(declared)


def test_the_soname_changes_when_find_package_stops_matching(installed, tmp_path):
    major, minor = map(int, re.search(r"(\d+)\.(\d+)", succeed(COMMAND, "--version")).groups())
    [library] = installed.rglob("libbitoracle.so")
    assert f"[libbitoracle.so.{major}.{minor}]" in succeed("readelf", "-d", library)
    (tmp_path / "CMakeLists.txt").write_text(
        "cmake_minimum_required(VERSION 3.22)\n"
        "project(consumer C)\n"
        "find_package(bitoracle ${WANTED} REQUIRED)\n"
    )
    configure = ["cmake", "-S", tmp_path, "-B", tmp_path / "build", "-GNinja"]
    succeed(*configure, f"-DCMAKE_PREFIX_PATH={installed}", f"-DWANTED={major}.{minor}")
    assert "compatible" in run(*configure, "-DWANTED=0.1").stderr


def assert_has_licences(folder, libraries):
    for name in ["LICENSE", *(f"licenses/{library}.txt" for library in libraries)]:
        assert (folder / name).read_bytes() == (ROOT / name).read_bytes()


def test_the_licences_are_installed(installed):
    assert_has_licences(installed / "share/doc/bitoracle", IN_THE_COMMAND)


def test_pip_builds_a_wheel_from_git_and_installs_it(repository, tmp_path):
    # These are the two steps of `pip install git+URL`, which would compile it all once more.
    # Unoptimised, clang takes half the time that g++ does.
    env = {"SKBUILD_CMAKE_BUILD_TYPE": "None", "CMAKE_BUILD_PARALLEL_LEVEL": "1", "CXX": "clang++"}
    pip = [sys.executable, "-m", "pip"]
    site = tmp_path / "site"
    succeed(
        *pip, "wheel", "--no-deps", "--wheel-dir", tmp_path, f"git+file://{repository}", env=env
    )
    succeed(*pip, "install", "--no-deps", "--target", site, *tmp_path.glob("*.whl"))
    printed = succeed(sys.executable, "-c", readme_block("python"), env={"PYTHONPATH": str(site)})
    assert "clz.b32 0x0 -> 0x1f" in printed
    assert (site / "bitoracle/py.typed").exists()
    assert succeed(site / "bin/bitoracle", "--version") == succeed(COMMAND, "--version")
    # clang's build gives the same vectors, and its assembler the same machine code to run.
    for words in (["gen", "--seed", "3"], ["verify", "--backend", "x86"]):
        ours, theirs = (
            run(one, *words, "--count", "200") for one in (COMMAND, site / "bin/bitoracle")
        )
        assert ours.stdout == theirs.stdout != ""
    assert "Requires-Dist: z3-solver" in next(site.glob("*.dist-info/METADATA")).read_text()
    assert succeed(site / "bin/bitoracle", "prove", "x & -x", "_blsi_u32(x)").startswith("equal")
    assert "-> 0x1f" in succeed(site / "bin/bitoracle", "eval", "clz.b32 1", cwd=tmp_path)
    assert "0 mismatches" in succeed(
        site / "bin/bitoracle", "test", "clz.b32", "--", *TOY, cwd=tmp_path
    )
    [module] = site.glob("bitoracle/_native*.so")
    assert succeed("nm", "-Dj", "--defined-only", module).split() == ["PyInit__native"]
    [licences] = site.glob("bitoracle-*.dist-info/licenses")
    assert_has_licences(licences, [*IN_THE_COMMAND, "nanobind", "robin-map"])


def without(*packages):
    return [f"-DCMAKE_DISABLE_FIND_PACKAGE_{package}=ON" for package in packages]


def words_of_failure(*command, **options):
    """CMake folds its messages, so this joins the lines."""
    result = run(*command, **options)
    assert result.returncode != 0
    return " ".join((result.stdout + result.stderr).split())


def test_one_configure_names_every_missing_package(tmp_path):
    python = ["-DBITORACLE_BUILD_PYTHON=ON", f"-DPython_EXECUTABLE={sys.executable}"]
    absent = without("fmt", "CLI11", "nlohmann_json", "RapidJSON", "nanobind")
    said = words_of_failure("cmake", "-S", ROOT, "-B", tmp_path, "-GNinja", *python, *absent)
    for package in [
        "libfmt-dev",
        "libcli11-dev",
        "nlohmann-json3-dev",
        "rapidjson-dev",
        "pip install 'nanobind",
    ]:
        assert package in said
    assert said.count("CMake Error") == len(absent)


def test_pip_names_a_missing_library_and_missing_python_headers(repository, tmp_path):
    env = {"CMAKE_ARGS": " ".join([*without("CLI11"), f"-DPython_INCLUDE_DIR={tmp_path}"])}
    pip = [sys.executable, "-m", "pip", "install", "--no-deps", "--target", tmp_path / "site"]
    said = words_of_failure(*pip, repository, env=env)
    assert "libcli11-dev" in said and "python3-dev" in said
    assert "libfmt-dev" not in said
