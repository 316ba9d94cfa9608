"""`gassy print`, and what a slicer makes of its files."""

import re
import shutil
import zipfile
from xml.etree import ElementTree

import numpy as np
import pytest
import trimesh

from benchmarks.printing import sliced
from gassy_common.errors import UserError
from gassy_mechanics import cow, export, sizes
from gassy_mechanics.sizes import Sizes
from gassy_mechanics.solids import grown
from gassy_tools.commands.print import command
from support.printed import BUILDS

JUT_MM, BRIDGE_MM = 1.8, 52


@pytest.fixture(scope="module")
def printed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("print") / "new" / "cow"
    command(folder)
    return folder


def check_meshes(folder, d, suffix):
    for name, part in cow.parts(d).items():
        mesh = trimesh.load_mesh(folder / part.folder / f"{name}.{suffix}")
        assert mesh.is_volume, name
        assert len(part.solid.decompose()) == 1, name
        assert mesh.volume == pytest.approx(part.solid.volume(), rel=0.01), name
        assert mesh.bounds[0][2] == pytest.approx(0, abs=0.03), name
        assert mesh.bounds.min() > -0.03, name
        assert mesh.bounds.max() <= sizes.BED, name


@pytest.mark.parametrize("suffix", ["stl", "3mf"])
def test_every_mesh_is_one_closed_solid_that_fits_the_bed(printed, suffix):
    check_meshes(printed, Sizes(), suffix)


@pytest.mark.parametrize("d", BUILDS[1:], ids=str)
def test_another_size_replaces_the_files(printed, tmp_path, d):
    folder = shutil.copytree(printed, tmp_path / "again")
    command(folder, d.splat, d.clearance)
    check_meshes(folder, d, "stl")
    assert f"16 discs of {d.splat:g} mm" in (folder / "parts.md").read_text()


def test_the_list_names_every_file(printed):
    listed = re.findall(r"^\| (\d-\S+) \|", (printed / "parts.md").read_text(), re.MULTILINE)
    found = [
        path.relative_to(printed).with_suffix("").as_posix() for path in printed.rglob("*.stl")
    ]
    assert sorted(listed) == sorted(found)


def test_the_recipe_has_each_colour_of_splat(printed):
    recipe = (printed / "parts.md").read_text().partition("## Splats")[2]
    assert re.findall(r"(?:ten|five|one) (brown|yellow|golden) ", recipe) == [
        "brown",
        "yellow",
        "golden",
    ]


def test_the_cutting_sheet_is_at_full_size(printed):
    sheet = ElementTree.parse(printed / "splats.svg").getroot()
    assert (sheet.get("width"), sheet.get("viewBox").split()[2]) == ("180mm", "180")
    assert [each.get("r") for each in sheet.findall(".//{*}circle")] == ["17.5"] * 16


@pytest.mark.parametrize("splat", [31.7, 37.1, 0, -35, float("nan"), float("inf")])
def test_a_size_that_cannot_work_is_refused_with_the_range(tmp_path, splat):
    with pytest.raises(UserError, match="from 32 to 37 mm"):
        command(tmp_path / "cow", splat)
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("clearance", [0.29, 0.71, float("nan")])
def test_a_clearance_that_cannot_work_is_refused_with_the_range(tmp_path, clearance):
    with pytest.raises(UserError, match=r"from 0\.3 to 0\.7 mm"):
        command(tmp_path / "cow", clearance_mm=clearance)


@pytest.mark.parametrize("name", ["parts.md", "splats.svg"])
def test_a_page_with_the_users_notes_is_not_replaced(printed, tmp_path, name):
    page = tmp_path / name
    noted = (printed / name).read_bytes() + b"Printed the frame on Monday.\n"
    page.write_bytes(noted)
    with pytest.raises(UserError, match="may hold notes of yours"):
        command(tmp_path, 36)
    assert (list(tmp_path.iterdir()), page.read_bytes()) == ([page], noted)


def in_mid_air(solid):
    """What no layer holds up. A layer may lean out at 60 degrees, jut a little, or bridge a gap."""
    step, found = 0.4, []
    below = solid.slice(0.1)
    for z in np.arange(0.1 + step, solid.bounding_box()[5], step):
        layer = solid.slice(z)
        for piece in (layer - grown(below, 1.74 * step)).decompose():
            anchors = grown(piece, 1.74 * step + 0.3) ^ below
            held = grown(anchors.hull(), 0.9) + grown(below, JUT_MM)
            far = piece - grown(below, BRIDGE_MM / 2)
            if (piece - held).area() + far.area() > 0.5:
                found.append((round(z, 1), np.round(piece.bounds(), 1).tolist()))
        below = layer
    return found


@pytest.mark.parametrize("name", cow.parts(Sizes()))
def test_no_part_needs_support(name):
    solid = cow.parts(Sizes())[name].on_bed()
    assert in_mid_air(solid) == []
    # And it stands on enough of itself.
    assert solid.slice(0.1).area() > min(100, solid.project().area() / 3)


def test_a_slicers_project_is_not_overwritten_and_nothing_else_is_written(tmp_path):
    project = tmp_path / cow.BODY / "head.3mf"
    project.parent.mkdir()
    with zipfile.ZipFile(project, "w") as archive:
        archive.writestr("3D/3dmodel.model", "painted for hours")
    with pytest.raises(UserError, match=r"head\.3mf already exists"):
        export.write(tmp_path, Sizes())
    assert sorted(tmp_path.rglob("*")) == [project.parent, project]


@pytest.mark.outside
@pytest.mark.skipif(not shutil.which("prusa-slicer"), reason="needs PrusaSlicer")
@pytest.mark.parametrize("file", ["gate.stl", "arm.3mf"])
def test_prusaslicer_slices_both_kinds_of_file(printed, file):
    path = printed / cow.MECHANISM / file
    job = sliced(path)
    solid_grams = cow.parts(Sizes())[path.stem].solid.volume() / 1000 * 1.24
    assert 0.4 * solid_grams < job.grams < 1.1 * solid_grams
    assert 0 < job.hours < 2


@pytest.mark.outside
@pytest.mark.skipif(not shutil.which("prusa-slicer"), reason="needs PrusaSlicer")
def test_she_prints_in_a_weekend_from_half_a_spool_and_her_test_piece_in_an_hour(printed):
    jobs = [
        (part.folder, np.multiply(sliced(printed / part.folder / f"{name}.stl"), part.copies))
        for name, part in cow.parts(Sizes()).items()
    ]
    grams, hours = sum(job for _, job in jobs)
    assert grams <= 500
    assert hours <= 36
    assert sum(job for folder, job in jobs if folder == cow.TEST)[1] < 1
