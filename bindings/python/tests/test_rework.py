from pathlib import Path

import pytest

import upwell


def test_a_bake_is_meshed_again(dam):
    bake = upwell.bake(out="bake", **dam, output={"particles": True})
    coarse = len(bake[2].surface().triangles)
    fine = upwell.remesh(bake, out="fine", detail=2)
    assert len(fine[2].surface().triangles) > 3 * coarse
    assert len(bake[2].surface().triangles) == coarse

    with pytest.warns(upwell.UpwellWarning, match="mixes surface settings"):
        upwell.remesh("bake", frames=(2, 2), detail=2)
    assert Path("bake/surface/0002.ply").read_bytes() == Path("fine/surface/0002.ply").read_bytes()
    assert Path("bake/surface/0003.ply").read_bytes() != Path("fine/surface/0003.ply").read_bytes()
    with pytest.raises(upwell.InputError, match=r"surface\.detial"):
        upwell.remesh(bake, detial=2)


def test_a_report_is_written(dam):
    bake = upwell.bake(out="bake", **dam, probe=[{"name": "<b>", "position": [0.1, 0, 0.25]}])
    page = upwell.write_report(bake, pictures=2, sketch=True)
    assert page == bake.folder / "report.html"
    assert "&#60;b&#62;" in page.read_text()
    assert "<b>" not in page.read_text()
    assert upwell.write_report("bake", out="other.html", pictures=0) == Path("other.html")
    assert Path("other.html").stat().st_size < page.stat().st_size
