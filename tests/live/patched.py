"""A page's HTML as a tree, to which regions are applied as `place` in morph.js applies them."""

from html.parser import HTMLParser

VOID = {"br", "hr", "img", "input", "link", "meta"}
# A pushed form has neither, and the page's script supplies the token.
OWN_FIELDS = {"csrfmiddlewaretoken", "back"}


class Node:
    def __init__(self, tag="", attributes=()):
        self.tag, self.attributes, self.children = tag, dict(attributes), []

    def elements(self):
        return [child for child in self.children if isinstance(child, Node)]

    def find(self, id):
        """The element and its parent."""
        for child in self.elements():
            if child.attributes.get("id") == id:
                return child, self
            if found := child.find(id):
                return found
        return None

    def lines(self):
        for child in self.children:
            if isinstance(child, str):
                yield child
            else:
                yield f"<{child.tag} {sorted(child.attributes.items())}>"
                yield from child.lines()
                yield f"</{child.tag}>"


class Parser(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.open = [Node()]
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        node = Node(tag, ((name, " ".join((value or "").split())) for name, value in attrs))
        if node.attributes.get("name") not in OWN_FIELDS:
            self.open[-1].children.append(node)
        if tag not in VOID:
            self.open.append(node)

    def handle_endtag(self, tag):
        if tag not in VOID:
            assert self.open.pop().tag == tag

    def handle_data(self, data):
        self.open[-1].children += data.split()


class Page:
    def __init__(self, html):
        self.root = Parser(html).open[0]

    def shown(self):
        return list(self.root.find("page")[0].lines())

    def place(self, html):
        [region] = Parser(html).open[0].elements()
        given = region.attributes
        if found := self.root.find(given["id"]):
            old, parent = found
            at = parent.children.index(old)
            parent.children[at : at + 1] = [] if "data-gone" in given else [region]
        elif "data-into" in given and (found := self.root.find(given["data-into"])):
            _append(found[0], region)


def _append(rows, region):
    rows.children.append(region)
    sort, most = region.attributes.get("data-sort"), rows.attributes.get("data-most")
    alike = [row for row in rows.elements() if row.attributes.get("data-sort") == sort]
    for row in alike[: -int(most)] if most else ():
        rows.children.remove(row)
