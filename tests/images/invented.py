"""Invented screenshots, photos and scans, drawn as the tests need them."""

import io
import textwrap
from functools import cache
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from PIL.ExifTags import GPS, IFD, Base

from tests.checks.stand_ins import CLAIM

# Posts in benchmarks/screenshot_posts.toml, as benchmarks/screenshot_images.py draws them.
SAVED = Path(__file__).with_name("saved")
COLOURS = {"light": ("white", "black", "#536471"), "dark": ("#15202b", "white", "#8b98a5")}
LATITUDE = "12.51000"


@cache
def screenshot(text=CLAIM, theme="light"):
    ground, ink, faint = COLOURS[theme]
    picture = Image.new("RGB", (1100, 600), ground)
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(40)
    draw.ellipse((30, 30, 130, 130), "#c65")
    draw.text((160, 30), "Harbour Watch", ink, font)
    draw.text((160, 85), "@harbour_watch", faint, font)
    draw.multiline_text((30, 180), textwrap.fill(text, 48), ink, font, spacing=16)
    draw.text((30, 440), "9:41 AM - Mar 4, 2026", faint, font)
    draw.text((30, 520), "312 Reposts  1,204 Likes", faint, font)
    return picture


@cache
def photo(seed=0):
    """Soft blotches, with no writing."""
    blotches = np.random.default_rng(seed).integers(0, 255, (6, 8, 3), np.uint8)
    return Image.fromarray(blotches).resize((400, 300), Image.Resampling.BICUBIC)


def camera_data(orientation=1):
    exif = Image.Exif()
    exif.update({Base.Make: "Verrow", Base.Model: "Pocket 3", Base.Software: "Retouch 9"})
    exif[Base.Orientation] = orientation
    exif.get_ifd(IFD.Exif)[Base.DateTimeOriginal] = "2019:07:14 09:30:00"
    exif.get_ifd(IFD.GPSInfo).update(
        {
            GPS.GPSLatitudeRef: "N",
            GPS.GPSLatitude: (12.0, 30.0, 36.0),
            GPS.GPSLongitudeRef: "W",
            GPS.GPSLongitude: (45.0, 15.0, 0.0),
        }
    )
    return exif


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def passed_on(picture, width=500, quality=45):
    """As a messaging app would send it."""
    size = width, round(picture.height * width / picture.width)
    return saved(picture.resize(size), "JPEG", quality=quality)


def scan(*texts, degrees=1.5):
    """A PDF with a crooked picture of each text, and no text of its own."""
    pages = []
    for text in texts:
        page = Image.new("L", (1240, 700), 235)
        font = ImageFont.load_default(30)
        ImageDraw.Draw(page).multiline_text((90, 90), textwrap.fill(text, 70), 30, font, spacing=14)
        pages.append(page.rotate(degrees, Image.Resampling.BICUBIC, fillcolor=235))
    return saved(pages[0], "PDF", save_all=True, append_images=pages[1:], resolution=150)
