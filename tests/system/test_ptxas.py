import pytest
from harness import COMMAND, needs, succeed


@pytest.fixture(scope="module")
def modules(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ptx")
    listed = succeed(COMMAND, "verify", "--emit", folder, "--literals", "--count", "1024").split()
    assert sorted(listed) == sorted(map(str, folder.iterdir()))
    return folder


def test_operands_come_from_memory_unless_literals_are_asked_for(modules):
    assert "{ bfe.s32 d, a0, a1, a2; }" in (modules / "bfe.s32.ptx").read_text()
    assert "{ bfe.s32 d, a0, 0x0, 0x0; }" in (modules / "bfe.s32-literals.ptx").read_text()
    assert not (modules / "clz.b32-literals.ptx").exists()


def test_one_module_has_every_table_of_lop3(tmp_path):
    succeed(COMMAND, "verify", "lop3", "--emit", tmp_path)
    assert (tmp_path / "lop3.b32.ptx").read_text().count("{ lop3.b32") == 256


@needs("ptxas")
@pytest.mark.parametrize("target", ["sm_75", "sm_90", "sm_120"])
def test_ptxas_assembles_every_module(modules, target, tmp_path):
    if target not in succeed("ptxas", "--help"):
        pytest.skip(f"this ptxas does not know {target}")
    files = list(modules.iterdir())
    assert len(files) > 100
    for file in files:
        succeed("ptxas", "--warning-as-error", "-arch", target, file, "-o", tmp_path / "out")
