"""A page as a reader sees it: lines of text, inside nested boxes."""

from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from verification.engine.retrieval.extraction.furniture import Role, hidden_selectors, role_of
from verification.engine.retrieval.results import Link

_NEVER_TEXT = (  # noqa: SIM905
    "script style noscript template svg nav iframe object embed video audio canvas select button "
    "textarea label img source input marquee del rt title"
).split()
HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
_BOXES = HEADINGS | frozenset(
    "address article aside blockquote body center dd details dialog div dl dt fieldset figcaption "  # noqa: SIM905
    "figure footer form header hr li main menu ol p pre section summary table tr ul".split()
)
_LONGEST_CELL = 300  # a longer one lays out the page; shorter ones make a row of data


@dataclass(slots=True, eq=False)
class Box:
    tag: str
    role: Role
    parent: "Box | None"
    start: int  # its lines are `lines[start:end]`
    end: int = 0
    classes: str = ""
    children: list["Box"] = field(default_factory=list)

    def is_within(self, *roles: Role) -> bool:
        box: Box | None = self
        while box and box.role not in roles:
            box = box.parent
        return box is not None


@dataclass(slots=True)
class Line:
    text: str
    box: Box
    linked: int  # how many of its characters are inside links
    opens_with_link: bool
    links: list[Link]

    @property
    def is_link(self) -> bool:
        return self.linked > 0.75 * len(self.text)

    @property
    def is_heading(self) -> bool:
        # Some sites set whole paragraphs as headings, for the larger type.
        return self.box.tag in HEADINGS and len(self.text) < 150


@dataclass(slots=True)
class Note:
    """A date, a byline or a badge that is set within a line."""

    text: str
    box: Box
    at: int  # the index of that line
    classes: str


@dataclass(frozen=True)
class Layout:
    lines: list[Line]
    notes: list[Note]
    boxes: list[Box]  # those that hold text, each after its children; the last is the whole page


def lay_out(tree: LexborHTMLParser) -> Layout:
    """Takes the tree apart, so read its metadata first."""
    sheets = tree.css("style:not([media=print]):not(noscript *)")
    hidden = hidden_selectors(sheet.text() for sheet in sheets)
    tree.strip_tags(_NEVER_TEXT, recursive=True)
    return _Walk(hidden).over(tree.body)


class _Walk:
    """One pass over the tree, without recursion, since pages nest to any depth."""

    def __init__(self, hidden: frozenset[str]) -> None:
        self.hidden = hidden
        self.layout = Layout([], [], [])
        self.box = Box("body", Role.PLAIN, None, 0)
        self.pieces: list[str] = []
        self.links: list[Link] = []
        self.linked = 0
        self.opens_with_link = False

    def over(self, body: LexborNode | None) -> Layout:
        node = body.first_child if body else None
        above: list[tuple[LexborNode, bool, bool]] = []  # an element, its box, the link around it
        in_link = False
        while node is not None or above:
            if node is None:
                node, boxed, in_link = above.pop()
                if boxed:
                    self.close_box()
            elif (tag := node.tag or "") == "-text":
                text = node.text_content or ""
                if in_link:
                    if not self.linked:
                        self.opens_with_link = not "".join(self.pieces).strip()
                    self.linked += len(text.strip())
                self.pieces.append(text)
            elif (child := node.first_child) is None:
                if tag == "br" or tag in _BOXES:
                    self.end_line()
            else:
                attributes = node.attributes
                role = role_of(tag, attributes, self.hidden)
                boxed = tag in _BOXES or self.acts_as_box(node, tag, role)
                if not boxed and (tag == "time" or role is Role.FURNITURE):
                    self.take_note(node, attributes)
                if boxed or role is Role.PLAIN or self.belongs_to_sentence(role):
                    above.append((node, boxed, in_link))
                    if boxed:
                        self.open_box(tag, role, attributes.get("class") or "")
                    elif tag == "a" and (href := attributes.get("href")) is not None:
                        in_link = True
                        self.links.append(Link(href, attributes.get("rel") or ""))
                    elif tag in ("td", "th") and "".join(self.pieces[-3:]).strip():
                        self.pieces.append(" | ")
                    node = child
                    continue
            node = node.next
        self.close_box()
        return self.layout

    def acts_as_box(self, node: LexborNode, tag: str, role: Role) -> bool:
        if role is Role.PLAIN and tag != "td":
            return False
        return role is Role.STORY or len(node.text(strip=True)) > _LONGEST_CELL

    def belongs_to_sentence(self, role: Role) -> bool:
        """A date or a name in mid-sentence stays, whatever its class; a footnote mark goes."""
        before = self.pieces[-1] if self.pieces else ""
        return role is not Role.HIDDEN and before[-1:].isspace() and not before.isspace()

    def take_note(self, node: LexborNode, attributes: dict[str, str | None]) -> None:
        text = attributes.get("datetime") or " ".join(node.text().split())
        classes = f"{node.tag} {attributes.get('class')} {attributes.get('rel')}"
        self.layout.notes.append(Note(text, self.box, len(self.layout.lines), classes))

    def open_box(self, tag: str, role: Role, classes: str) -> None:
        self.end_line()
        self.box = Box(tag, role, self.box, len(self.layout.lines), classes=classes)

    def close_box(self) -> None:
        self.end_line()
        box = self.box
        box.end = len(self.layout.lines)
        if box.end > box.start or not box.parent:
            self.layout.boxes.append(box)
            if box.parent:
                box.parent.children.append(box)
        self.box = box.parent or box

    def end_line(self) -> None:
        if self.pieces:
            if text := " ".join("".join(self.pieces).split()):
                line = Line(text, self.box, self.linked, self.opens_with_link, self.links)
                self.layout.lines.append(line)
                self.links = []
            self.pieces.clear()
            self.linked, self.opens_with_link = 0, False
