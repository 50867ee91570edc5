import re
from collections.abc import Callable
from typing import Any, TypeVar

from django import template
from django.template.base import Node, Parser, TextNode, Token

Tag = TypeVar("Tag", bound=Callable[..., Any])
QUOTED = re.compile(r""""[^"]*"|'[^']*'""")


def constant_tag(library: template.Library) -> Callable[[Tag], Tag]:
    """A simple tag that is drawn once, with its template, wherever its arguments are all quoted."""

    def register(function: Tag) -> Tag:
        library.simple_tag(function)
        usual = library.tags[function.__name__]

        def compile_tag(parser: Parser, token: Token) -> Node:
            node: Node = usual(parser, token)
            constant = all(map(QUOTED.fullmatch, token.split_contents()[1:]))
            return TextNode(node.render(template.Context())) if constant else node

        library.tag(function.__name__, compile_tag)
        return function

    return register
