"""What `surecell site` does to a folder, and says of its tools. test_static_site.py builds a real one."""

import io
import re
import sys
import tarfile

import pytest

from surecell import InputError
from surecell.kernels.loading import libraries
from surecell.web.files import page_files
from surecell.web.publishing import folder, tools
from surecell.web.publishing.site import site_files


def site_of(version):
    engine = {"surecell.zip": version, "pyodide.js": b"the same in both"}
    return site_files(page_files(), engine, b"licences")


def contents(path):
    return {
        file.relative_to(path).as_posix(): file.read_bytes() for file in path.rglob("*") if file.is_file()
    }


def test_the_index_names_only_files_that_are_there():
    site = site_of(b"1")
    named = re.findall(r'\b(?:src|href)="(?!data:|#)([^"]*)"', site["index.html"].decode())
    assert len(named) > 1 and set(named) - {"./"} <= set(site)


def test_a_new_version_replaces_the_old_and_leaves_the_owners_files(tmp_path):
    theirs = {".git/HEAD": b"main", "CNAME": b"cards.test", "page-two/index.html": b"mine"}
    (tmp_path / ".git").mkdir()
    (tmp_path / ".git/HEAD").write_bytes(b"main")
    folder.put_site(site_of(b"1"), tmp_path)
    (tmp_path / "page-two").mkdir()
    for name, data in theirs.items():
        (tmp_path / name).write_bytes(data)
    folder.put_site(site_of(b"2"), tmp_path)
    assert contents(tmp_path) == site_of(b"2") | theirs | {"surecell-site.txt": b"surecell site 1\n"}
    kept = {name.partition("-")[0] for name in set(site_of(b"1")) & set(site_of(b"2")) if "/" in name}
    assert kept == {"pyodide"}


@pytest.mark.parametrize("failing", ["surecell.zip", "index.html"])
def test_a_write_that_fails_leaves_the_old_site_or_nothing(tmp_path, monkeypatch, failing):
    folder.put_site(site_of(b"1"), tmp_path / "old")
    write = folder.writing

    def writing(path):
        if path.name == failing:
            raise OSError(28, "No space left on device")
        return write(path)

    monkeypatch.setattr(folder, "writing", writing)
    for name in ("old", "new"):
        with pytest.raises(InputError, match=f"{name}: cannot write there: No space"):
            folder.put_site(site_of(b"2"), tmp_path / name)
    assert [path.name for path in tmp_path.iterdir()] == ["old"]
    assert contents(tmp_path / "old").items() >= site_of(b"1").items()


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("blog", "it has other files and is not a site"),
        ("later", "is not a site that this version wrote"),
        ("blog/index.html", "it is not a folder"),
        ("no/such", "its parent folder does not exist"),
        ("", "needs a name"),
    ],
)
def test_what_is_not_a_site_is_left_alone(cli, tmp_path, output, cause):
    for name, text in {"blog/index.html": "mine", "later/surecell-site.txt": "surecell site 2\n"}.items():
        (tmp_path / name).parent.mkdir()
        (tmp_path / name).write_text(text)
    before = contents(tmp_path)
    ran = cli("site", "-o", output)
    assert ran.status == 2 and cause in ran.err and contents(tmp_path) == before


@pytest.mark.parametrize(
    ("present", "missing"),
    [([], ["nodejs", "npm", "lld-19"]), (["node", "npm"], ["lld-19"]), (["node", "wasm-ld-21"], ["npm"])],
)
def test_each_missing_tool_is_named_with_its_package(cli, tmp_path, monkeypatch, present, missing):
    for name in present:
        (tmp_path / name).touch(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    ran = cli("site", "-o", "site")
    assert ran.status == 2 and re.findall(r"apt install ([\w-]+)", ran.err) == missing
    assert not (tmp_path / "site").exists()


def test_a_package_is_fetched_once_and_only_its_pinned_bytes_are_used(tmp_path, monkeypatch):
    monkeypatch.setattr(libraries, "cache_folder", lambda: tmp_path / "kernels")
    served, npm = tmp_path / "served.tgz", tmp_path / "npm"
    npm.write_text(f"#!{sys.executable}\nimport shutil, sys\nshutil.move({str(served)!r}, sys.argv[-1])")
    npm.chmod(0o755)

    def serve(text):
        with tarfile.open(served, "w:gz") as archive:
            member = tarfile.TarInfo("package/a.js")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text))
        return served.read_bytes()

    genuine = serve(b"genuine")
    package = tools.Package("tiny", "1.0.0", tools.sha512_of(genuine))
    serve(b"altered")
    with pytest.raises(InputError, match=r"other bytes than those of tiny@1\.0\.0"):
        tools.files_of(package, ["a.js"], str(npm))
    served.write_bytes(genuine)
    for _ in range(2):
        assert tools.files_of(package, ["a.js"], str(npm)) == {"a.js": b"genuine"}
    (kept,) = tmp_path.glob("packages/*/*")
    kept.write_bytes(genuine[:-1])
    with pytest.raises(InputError, match=r"npm could not fetch tiny@1\.0\.0: "):
        tools.files_of(package, ["a.js"], str(npm))
