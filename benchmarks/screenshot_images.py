"""Draw invented posts as phone screenshots, in Chromium. `screenshots.py` scores them."""

import random
import shutil
import tomllib
from dataclasses import dataclass
from html import escape
from itertools import product
from pathlib import Path

from playwright.sync_api import sync_playwright

POSTS = tomllib.loads(Path(__file__).with_name("screenshot_posts.toml").read_text("utf-8"))
_EUROPEAN = {"tuning": ["Roboto", "DejaVu Sans"], "aside": ["Open Sans", "Liberation Sans"]}
_NASKH = {"tuning": ["Noto Naskh Arabic", "Amiri"], "aside": ["Noto Sans Arabic", "Scheherazade"]}
TYPEFACES = {
    **dict.fromkeys(["en", "es", "el"], _EUROPEAN),
    **dict.fromkeys(["ar", "ur"], _NASKH),
    "ur-nastaliq": {"tuning": ["Noto Nastaliq Urdu"], "aside": ["Noto Nastaliq Urdu"]},
}
# The page, the text, fainter text, a bubble and the top bar.
_THEMES = {
    "light": ("#fff", "#0f1419", "#536471", "#d9fdd3", "#008069"),
    "dark": ("#0b141a", "#e7e9ea", "#8b98a5", "#005c4b", "#202c33"),
}
_AVATAR = "<i style='width:40px;height:40px;border-radius:50%;background:#c65;flex:none'></i>"
_LAYOUTS = {
    "timeline": """<div class=row>{avatar}<div><b>{name}</b> <small><bdi>@{handle}</bdi> · {when}
        </small><div>{text}</div><p><small>○ 48 &emsp;&emsp; ◇ 312 &emsp;&emsp; ♡ 1.2K</small>
        </div></div>""",
    "post": """<div class=row>{avatar}<div><b>{name}</b><br><small><bdi>@{handle}</bdi></small>
        </div></div><div class=pad>{text}<p><small>{stamp}</small><hr>
        <small>{counts}</small></div>""",
    "chat": """<div class=row style='background:{bar};color:#fff'>{avatar}<b>{name}</b></div>
        <div style='margin:24px 40px;padding:8px;border-radius:8px;background:{bubble}'>{text}
        <div style='text-align:end'><small>10:42</small></div></div>""",
    "card": """<div class=row>{avatar}<div><b>{name}</b><br><small>{when}</small></div></div>
        <div class=pad>{text}<p style='height:180px;background:linear-gradient(40deg,#357,#db8)'>
        </p><small>{counts}</small><hr><small>{buttons}</small></div>""",
}
_PAGE = """<body dir={direction} style="margin:0;background:{page};color:{ink};
    font:{size}px/{leading} '{typeface}',Roboto"><style>small{{color:{faint};font-size:85%}}
    .row{{display:flex;gap:10px;padding:12px}}.pad{{padding:0 12px}}</style>
    <div class=row dir=ltr style='justify-content:space-between;font:14px Roboto'><b>9:41</b>
    <b>5G 87%</b></div>"""


@dataclass(frozen=True)
class Screenshot:
    path: Path
    kind: str  # a key of TYPEFACES
    text: str
    name: str  # of the account
    layout: str
    theme: str
    typeface: str
    scale: int
    quality: int | None  # of a JPEG


def screenshots(folder: Path, part: str) -> list[Screenshot]:
    """Each post in light and in dark. What is already in the folder is not drawn again."""
    chance, made = random.Random(part), []
    for kind, typefaces in TYPEFACES.items():
        posts, layouts = POSTS[kind[:2]], chance.sample([*_LAYOUTS] * 2, 8)
        for layout, (at, theme) in zip(layouts, product(range(4), _THEMES), strict=True):
            quality = chance.choice([None, 85, 50])
            path = folder / f"{part}-{kind}-{at}-{theme}.{'jpg' if quality else 'png'}"
            look = (layout, theme, chance.choice(typefaces[part]), chance.choice([1, 2, 2, 3, 3]))
            made.append(Screenshot(path, kind, posts[part][at], posts["names"][at], *look, quality))
    draw([shot for shot in made if not shot.path.exists()])
    return made


def draw(shots: list[Screenshot]) -> None:
    if not shots:
        return
    with sync_playwright() as playwright:
        quiet = ["--disable-background-networking", "--disable-component-update"]
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=quiet)
        pages = {
            scale: browser.new_page(
                viewport={"width": 390, "height": 844}, device_scale_factor=scale
            )
            for scale in {shot.scale for shot in shots}
        }
        for shot in shots:
            pages[shot.scale].set_content(_html(shot))
            pages[shot.scale].screenshot(path=shot.path, quality=shot.quality)


def _html(shot: Screenshot) -> str:
    posts = POSTS[shot.kind[:2]]
    colours = dict(zip(["page", "ink", "faint", "bubble", "bar"], _THEMES[shot.theme], strict=True))
    words = {key: posts[key].replace("   ", "&emsp;") for key in ("counts", "buttons")}
    return (_PAGE + _LAYOUTS[shot.layout]).format(
        **posts | words | colours,
        direction="rtl" if shot.kind[:2] in ("ar", "ur") else "ltr",
        size=24 if shot.typeface == "Scheherazade" else 17,  # it is drawn small
        leading=2.1 if "nastaliq" in shot.kind else 1.5,
        typeface=shot.typeface,
        avatar=_AVATAR,
        name=shot.name,
        handle="desk_sample42",
        text=escape(shot.text),
    )
