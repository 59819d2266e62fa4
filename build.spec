# PyInstaller's recipe for every system. packaging/build.py runs it and makes the installers.
# ruff: noqa: F821, E402 (PyInstaller supplies the undefined names)
import os
import sys
from pathlib import Path

sys.path[:0] = [SPECPATH, os.path.join(SPECPATH, "packaging")]

import contents
import notices
import product
from icon import write_icons

work = Path(workpath)
icons = write_icons(work)
analysis = Analysis(
    [str(product.CHECKOUT / "caries_desktop" / "__main__.py")],
    pathex=[SPECPATH],
    datas=contents.data_files(),
    excludes=contents.unwanted_modules(),
    optimize=2,
    module_collection_mode=dict.fromkeys(contents.KEPT_AS_FILES, "pyc"),
)
binaries = contents.pruned(analysis.binaries)
datas = contents.pruned(analysis.datas)
datas += notices.write_notices(analysis.pure + datas, binaries, work)
modules = PYZ(analysis.pure)


def program(name, console):
    return EXE(
        modules,
        analysis.scripts,
        [("X utf8", None, "OPTION")],  # or Windows could not pipe a Korean name
        name=name,
        console=console,
        exclude_binaries=True,
        contents_directory=product.RUNTIME_FOLDER,
        upx=False,
        icon=None if sys.platform == "linux" else str(icons[sys.platform]),
        version=product.windows_version_resource(name) if sys.platform == "win32" else None,
        codesign_identity=os.environ.get("MACOS_SIGNING_IDENTITY") or None,
    )


if sys.platform == "win32":
    # A Windows program either always has a console or never has one, so there are two.
    programs = [program(product.NAME, console=False), program(product.COMMAND, console=True)]
else:
    programs = [program(product.COMMAND, console=sys.platform != "darwin")]
folder = COLLECT(*programs, binaries, datas, upx=False, name=product.COMMAND)

if sys.platform == "darwin":
    BUNDLE(
        folder,
        name=f"{product.NAME}.app",
        icon=str(icons["darwin"]),
        bundle_identifier=product.BUNDLE_ID,
        version=product.VERSION,
        info_plist={
            "LSApplicationCategoryType": "public.app-category.medical",
            "LSMinimumSystemVersion": "14.0",
            "NSHumanReadableCopyright": product.COPYRIGHT,
        },
    )
