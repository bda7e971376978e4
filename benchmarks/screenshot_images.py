"""Draw invented posts as phone screenshots, in Chromium. `screenshots.py` scores them."""

import random
import tomllib
from dataclasses import dataclass
from html import escape
from itertools import cycle, product
from pathlib import Path

from playwright.sync_api import sync_playwright

from benchmarks.ways import launch

POSTS, LAYOUTS = (
    tomllib.loads(Path(__file__).with_name(f"screenshot_{name}.toml").read_text("utf-8"))
    for name in ("posts", "layouts")
)
_EUROPEAN = {
    "tuning": ["Roboto", "DejaVu Sans", "Open Sans", "Liberation Sans"],
    "aside": ["Inter", "Carlito", "Noto Sans"],
}
_NASKH = ["Noto Naskh Arabic", "Amiri", "Noto Sans Arabic", "Scheherazade"]
_ON_PHONES = ["Noto Naskh Arabic UI", "Noto Sans Arabic UI"]
TYPEFACES = {
    **dict.fromkeys(["en", "es", "el"], _EUROPEAN),
    "ar": {"tuning": _NASKH, "aside": [*_ON_PHONES, "KacstOne"]},
    "ur": {"tuning": _NASKH, "aside": [*_ON_PHONES, "Nafees Web Naskh"]},
    "ur-nastaliq": {part: ["Noto Nastaliq Urdu"] for part in LAYOUTS},
}
# The page, the text, fainter text, a bubble and the top bar.
_THEMES = {
    "light": ("#fff", "#0f1419", "#536471", "#d9fdd3", "#008069"),
    "dark": ("#0b141a", "#e7e9ea", "#8b98a5", "#005c4b", "#202c33"),
}
_AVATAR = "<i style='width:40px;height:40px;border-radius:50%;background:#c65;flex:none'></i>"
_PHOTO = """<svg width=100% height=280 style='display:block'><filter id=f>
    <feTurbulence type=fractalNoise baseFrequency=.012 numOctaves=6 seed={seed} />
    <feColorMatrix values='1.6 0 0 0 -.5 1 .5 0 0 -.5 1 0 .4 0 -.5 0 0 0 0 1' /></filter>
    <rect width=100% height=100% filter='url(#f)' /></svg>"""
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
    layout: str  # HTML
    theme: str
    typeface: str
    scale: int
    quality: int | None  # of a JPEG
    photo: int = 0  # its seed; otherwise each post has its own


def screenshots(folder: Path, part: str) -> list[Screenshot]:
    """Each layout in light and in dark. What is already in the folder is not drawn again."""
    chance, made = random.Random(part), []
    for kind, typefaces in TYPEFACES.items():
        posts = POSTS[kind[:2]]
        texts = cycle(chance.sample(posts[part], len(posts[part])))
        for (theme, layout), text in zip(product(_THEMES, LAYOUTS[part]), texts, strict=False):
            quality = chance.choice([None, 85, 50])
            path = folder / f"{part}-{kind}-{layout}-{theme}.{'jpg' if quality else 'png'}"
            look = (theme, chance.choice(typefaces[part]), chance.choice([1, 2, 2, 3, 3]), quality)
            name = chance.choice(posts["names"])
            made.append(Screenshot(path, kind, text, name, LAYOUTS[part][layout], *look))
    draw([shot for shot in made if not shot.path.exists()])
    return made


def draw(shots: list[Screenshot]) -> None:
    if not shots:
        return
    with sync_playwright() as playwright:
        browser = launch(playwright)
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
    return (_PAGE + shot.layout).format(
        **posts | words | colours,
        direction="rtl" if shot.kind[:2] in ("ar", "ur") else "ltr",
        size=24 if shot.typeface == "Scheherazade" else 17,  # it is drawn small
        leading=2.1 if "nastaliq" in shot.kind else 1.5,
        typeface=shot.typeface,
        avatar=_AVATAR,
        photo=_PHOTO.format(seed=shot.photo or len(shot.text)),
        name=shot.name,
        handle="desk_sample42",
        text=escape(shot.text),
    )
