"""The demo campaign. It is played out from `seeds/demo/`, by the commands that people use."""

from campaigns.demo.install import install

__all__ = ["install"]
