"""What --json prints."""

import json

import msgspec


def print_json(value: object) -> None:
    """In ASCII, so that no console can garble it. A figure that is not a number becomes null."""
    print(json.dumps(msgspec.json.decode(msgspec.json.encode(value, enc_hook=lambda number: number.item())), indent=1))
