"""A page as a reader sees it: lines of text, inside nested boxes."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from selectolax.lexbor import LexborHTMLParser, LexborNode

from verification.engine.retrieval.extraction.furniture import ElementRole, Roles
from verification.engine.retrieval.extraction.inline import raised_element, stand_apart
from verification.engine.retrieval.extraction.scripted import place_streamed_parts
from verification.engine.retrieval.extraction.tables import (
    LONGEST_CELL,
    cells_of,
    holds_data,
    rows_of,
    table_lines,
)
from verification.engine.retrieval.extraction.visibility import read_visibility
from verification.engine.text.normalise import single_spaced

Anchor = tuple[str, str]  # a link as it is written: its address and its `rel`

_NEVER_TEXT = (  # noqa: SIM905
    "script style noscript template svg nav iframe object embed video audio canvas select "
    "textarea label img source input marquee del rt title"
).split()
HEADINGS = frozenset(("h1", "h2", "h3", "h4", "h5", "h6"))
_BOXES = HEADINGS | frozenset(
    "address article aside blockquote body center dd details dialog div dl dt fieldset figcaption "  # noqa: SIM905
    "figure footer form header hr li main menu ol p pre section summary table tr ul".split()
)
DATA = "table of data"  # its box's tag, unlike that of a table which lays out the page
PARAGRAPHS = HEADINGS | {"p", "ul", "ol", "blockquote", "pre", "dl", DATA}
SHORT = 30  # characters that any line may have without being prose
_MAY_BE_RAISED = frozenset(("sup", "a", "span"))
_WHOLE = ("button", "table")
_SENTENCE_END = re.compile(r"[.۔。।!?؟][\"'”’»)]*$")


@dataclass(slots=True, eq=False)
class Box:
    tag: str
    role: ElementRole
    parent: "Box | None"
    start: int  # its lines are `lines[start:end]`
    end: int = 0
    classes: str = ""
    children: list["Box"] = field(default_factory=list)

    def is_within(self, *roles: ElementRole) -> bool:
        box: Box | None = self
        while box and box.role not in roles:
            box = box.parent
        return box is not None

    def outwards(self) -> Iterator["Box"]:
        """This box, then each that is around it."""
        box: Box | None = self
        while box:
            yield box
            box = box.parent


@dataclass(slots=True)
class Line:
    text: str
    box: Box
    linked: int  # how many of its characters are inside links
    opens_with_link: bool
    links: list[Anchor]
    pieces: Sequence[str] = ()  # its text as the page cuts it up
    anchors: Mapping[int, Anchor] = field(default_factory=dict)  # the pieces that are inside links
    is_link: bool = field(init=False)  # whether it does no more than point to another page
    value: float = field(init=False)  # how much prose it is: its characters beyond the first few

    def __post_init__(self) -> None:
        plain = len(self.text) - self.linked
        self.is_link = self.linked > 3 * plain
        if self.is_link and self.box.tag == "p" and plain > 0 and self.is_sentence:
            self.is_link = ":" in self.text[:plain]  # a sentence may be linked, or follow "See:"
        self.value = 0 if self.is_link else max(plain - SHORT, plain / 8)

    @property
    def is_sentence(self) -> bool:
        return _SENTENCE_END.search(self.text[-4:]) is not None

    @property
    def is_row(self) -> bool:
        return self.box.tag == DATA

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
    place_streamed_parts(tree)
    roles = Roles(read_visibility(tree))
    tree.strip_tags(_NEVER_TEXT, recursive=True)
    return _Walk(roles).over(tree.body)


class _Walk:
    """One pass over the tree, without recursion, since pages nest to any depth."""

    def __init__(self, roles: Roles, in_cell: bool = False) -> None:
        self.roles = roles
        self.in_cell = in_cell
        self.layout = Layout([], [], [])
        self.box = Box("body", ElementRole.PLAIN, None, 0)
        self.pieces: list[str] = []
        self.links: list[Anchor] = []
        self.link = "", ""  # the last that was opened
        self.anchors: dict[int, Anchor] = {}
        self.linked = 0
        self.opens_with_link = False

    def over(self, body: LexborNode | None) -> Layout:
        """Half of extraction's time is spent here, so a plain element makes few calls."""
        node = body.first_child if body else None
        above: list[tuple[LexborNode, bool, bool]] = []  # an element, its box, the link around it
        in_link, plain, role_of = False, ElementRole.PLAIN, self.roles.of
        while node is not None or above:
            if node is None:
                node, boxed, in_link = above.pop()
                if boxed:
                    self.close_box()
            elif (tag := node.tag or "") == "-text":
                text = node.text_content or ""
                if self.pieces or not text.isspace():
                    if in_link:
                        self.take_linked(text)
                    self.pieces.append(text)
            elif (child := node.first_child) is None:
                if self.pieces and (tag == "br" or tag in _BOXES):
                    self.end_line()
            elif not ((self.pieces or tag in _WHOLE) and self.takes_whole(node, tag)):
                attributes = node.attributes
                role = role_of(tag, attributes)
                if self.in_cell and role is not ElementRole.HIDDEN:
                    role = plain  # in a table, a date or an author is the data
                if tag in _BOXES or ((role is not plain or tag == "td") and _is_box(node, role)):
                    above.append((node, True, in_link))
                    self.open_box(tag, role, attributes.get("class") or "")
                    node = child
                    continue
                if tag == "time" or (role is not plain and role is ElementRole.FURNITURE):
                    self.take_note(node, attributes)
                if role is plain or self.belongs_to_sentence(role):
                    above.append((node, False, in_link))
                    if tag == "a" and (href := attributes.get("href")) is not None:
                        in_link = True
                        self.link = href, attributes.get("rel") or ""
                        self.links.append(self.link)
                    if self.pieces and self.starts_apart(node, tag):
                        self.pieces.append(" ")
                    node = child
                    continue
            node = node.next
        self.close_box()
        return self.layout

    def take_linked(self, text: str) -> None:
        if not self.linked:
            self.opens_with_link = not self.pieces or "".join(self.pieces).isspace()
        self.linked += len(text.strip())
        self.anchors[len(self.pieces)] = self.link

    def takes_whole(self, node: LexborNode, tag: str) -> bool:
        """Read a button, a footnote mark or a table of data, whose insides need no walk."""
        if tag == "button":
            return self.box.tag not in HEADINGS  # there it is the question above a folded answer
        if tag in _MAY_BE_RAISED:
            text = raised_element(node, self.pieces[-1])
            self.pieces += [text] if text else []
            return text is not None
        if tag == "table" and not self.in_cell and holds_data(node):
            self.take_table(node)
            return True
        return False

    def take_table(self, table: LexborNode) -> None:
        links: list[Anchor] = []
        linked = written = 0

        def read(cell: LexborNode) -> str:
            nonlocal linked, written
            lines = _Walk(self.roles, in_cell=True).over(cell).lines
            lines = [line for line in lines if not line.box.is_within(ElementRole.HIDDEN)]
            links.extend(link for line in lines for link in line.links)
            linked += sum(line.linked for line in lines)
            written += sum(len(line.text) for line in lines)
            text = (" " if cell.tag == "th" else "; ").join(line.text for line in lines)
            return text.replace("|", "/")

        attributes = table.attributes
        role = self.roles.of("table", attributes)
        self.open_box(DATA, role, attributes.get("class") or "")
        captions = [read(node) for node in table.iter() if node.tag == "caption"]
        shown = [row for row in rows_of(table) if not self.roles.visibility.hides(row.attributes)]
        rows = [cells_of(row, read) for row in shown]
        headed = any(cell.is_heading and cell.text for row in rows for cell in row)
        is_menu = linked > 0.9 * written and not headed
        for text in filter(None, [*captions, *table_lines(rows)]):
            self.layout.lines.append(Line(text, self.box, is_menu * len(text), False, links))
            links = []
        self.close_box()

    def starts_apart(self, node: LexborNode, tag: str) -> bool:
        if self.pieces[-1][-1:].isspace():
            return False
        if tag in ("td", "th"):
            return True
        before = node.prev
        touching = before is not None and before.is_element_node
        return bool(before and touching and stand_apart(before, node, self.box.tag in HEADINGS))

    def belongs_to_sentence(self, role: ElementRole) -> bool:
        """A date or a name in mid-sentence stays, whatever its class; a footnote mark goes."""
        before = self.pieces[-1] if self.pieces else ""
        return role is not ElementRole.HIDDEN and before[-1:].isspace() and not before.isspace()

    def take_note(self, node: LexborNode, attributes: dict[str, str | None]) -> None:
        text = attributes.get("datetime") or single_spaced(node.text(separator=" "))
        classes = f"{node.tag} {attributes.get('class')} {attributes.get('rel')}"
        self.layout.notes.append(Note(text, self.box, len(self.layout.lines), classes))

    def open_box(self, tag: str, role: ElementRole, classes: str) -> None:
        if self.pieces:
            self.end_line()
        self.box = Box(tag, role, self.box, len(self.layout.lines), 0, classes, [])

    def close_box(self) -> None:
        if self.pieces:
            self.end_line()
        box = self.box
        box.end = len(self.layout.lines)
        if box.end > box.start or not box.parent:
            self.layout.boxes.append(box)
            if box.parent:
                box.parent.children.append(box)
        self.box = box.parent or box

    def end_line(self) -> None:
        pieces = self.pieces
        if text := single_spaced("".join(pieces).strip()):
            self.layout.lines.append(
                Line(
                    text,
                    self.box,
                    self.linked,
                    self.opens_with_link,
                    self.links,
                    pieces,
                    self.anchors,
                )
            )
            self.links = []
        self.pieces, self.anchors = [], {}
        self.linked, self.opens_with_link = 0, False


def _is_box(node: LexborNode, role: ElementRole) -> bool:
    """Of an element that its tag does not make one."""
    return role is ElementRole.STORY or len(node.text(strip=True)) > LONGEST_CELL
