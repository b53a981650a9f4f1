"""An image keeps its pixels, colour and orientation, and nothing else. The pixels here are only stand-ins."""

import base64
import struct
import zlib
from contextlib import suppress

import pytest

from journal_oracle.frontends.book.photo_data import DamagedImage, without_metadata
from tests.frontends.book.reading import PNG, SVG

EXIF = b"II*\0" + struct.pack("<IHHHI4sHHIII", 8, 2, 0x10F, 2, 4, b"cam\0", 0x112, 3, 1, 6, 0) + b"SECRET"
TURNED = bytes.fromhex("4d4d002a 00000008 0001 0112 0003 00000001 0006 0000 00000000")


def jpeg(*notes, behind=b""):
    parts = [*notes, (0xE2, b"ICC_PROFILE\0x"), (0xDA, b"scan")]
    segments = b"".join(struct.pack(">BBH", 0xFF, code, len(body) + 2) + body for code, body in parts)
    return b"\xff\xd8" + segments + b"pix\xff\x00e\xff\xd0ls\xff\xd9" + behind


def png(*notes):
    chunks = [struct.pack(">I", len(each) - 4) + each + struct.pack(">I", zlib.crc32(each)) for each in notes]
    return PNG[:33] + b"".join(chunks) + PNG[33:]


def webp(flags, *notes):
    parts = [b"VP8X" + bytes([flags]) + bytes(9), b"ICCPxx", b"VP8Lpixels", *notes]
    chunks = b"".join(each[:4] + struct.pack("<I", len(each) - 4) + each[4:] for each in parts)
    return b"RIFF" + struct.pack("<I", len(chunks) + 4) + b"WEBP" + chunks


def gif(note):
    loop = b"\x21\xff\x0bNETSCAPE2.0\x03\x01\0\0\0"
    return b"GIF89a\1\0\1\0\x80\0\0" + bytes(6) + loop + note + b"\x2c" + bytes(9) + b"\2\6pixels\0\x3b"


def avif(kind, note):
    def box(contents):
        return struct.pack(">I", len(contents) + 4) + contents

    items = box(b"infe\2\0\0\0\0\1\0\0av01\0") + box(b"infe\2\0\0\0\0\2\0\0" + kind + b"\0")
    places = struct.pack(">4xBBH", 0x44, 0, 2) + struct.pack(">HHHIIHHHII", 1, 0, 1, 20, 6, 2, 0, 1, 26, 6)
    meta = box(b"meta\0\0\0\0" + box(b"iinf\0\0\0\0\0\2" + items) + box(b"iloc" + places))
    return box(b"ftypavif") + box(b"mdatpixels" + note) + meta


PHOTO = jpeg((0xE1, b"Exif\0\0" + EXIF), (0xE1, b"xmp SECRET"), (0xFE, b"SECRET"), behind=b"SECRET")
IMAGES = {
    "jpeg": (PHOTO, jpeg((0xE1, b"Exif\0\0" + TURNED))),
    "png": (png(b"eXIf" + EXIF, b"tEXtBy\0SECRET", b"sRGB\0") + b"SECRET", png(b"eXIf" + TURNED, b"sRGB\0")),
    "webp": (webp(0x2C, b"EXIF" + EXIF, b"XMP SECRET"), webp(0x28, b"EXIF" + TURNED)),
    "gif": (gif(b"\x21\xfe\6SECRET\0"), gif(b"")),
    "avif": (avif(b"Exif", b"SECRET"), avif(b"skip", bytes(6))),
}


def address(data):
    return f"data:image/jpeg;base64,{base64.b64encode(data).decode()}"


def shown(page):
    return [base64.b64decode(image["src"].partition(",")[2]) for image in page.all("img")]


@pytest.mark.parametrize("kind", IMAGES)
def test_only_what_shows_the_image_goes_in(export, kind):
    taken, published = IMAGES[kind]
    assert shown(export({"1.md": f"![[a.{kind}]]", f"a.{kind}": taken})) == [published]


def test_so_for_a_photo_pasted_into_a_note_or_a_drawing(export):
    image = '<image href="{}"/>'
    drawing = SVG.format("<!-- SECRET --><metadata>SECRET</metadata>" + image.format(address(PHOTO)))
    page = export({"1.md": f"![]({address(PHOTO)}) ![[a.svg]]", "a.svg": drawing})
    published = IMAGES["jpeg"][1]
    assert shown(page) == [published, SVG.format(image.format(address(published))).encode()]


@pytest.mark.parametrize("kind", IMAGES)
def test_an_image_that_is_cut_short_is_cleaned_or_refused(kind):
    taken = IMAGES[kind][0]
    for length in range(12, len(taken) if kind != "avif" else 32):
        with suppress(DamagedImage):
            assert b"SECRET" not in without_metadata(kind, taken[:length])


def test_a_damaged_image_is_only_named(export):
    page = export({"1.md": "![[a.gif]]", "a.gif": IMAGES["gif"][0][:-5]})
    assert (page.all("img"), page.errors.startswith("1.md:1: a.gif is damaged")) == ([], True)
