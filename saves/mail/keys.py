"""A player's identity, and all that is derived from it."""

import os
import re
import zlib
from base64 import b64decode, b64encode
from contextlib import suppress
from functools import cached_property, lru_cache
from hashlib import sha256
from itertools import accumulate, repeat
from pathlib import Path
from typing import Annotated, Self, TypeVar

import msgspec
from cryptography.exceptions import InvalidSignature, InvalidTag
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from msgspec import Meta, Struct

from engine.core.errors import DataError
from saves.errors import SaveError
from saves.format import blaming, toml
from scenarios.files import read_toml
from scenarios.folders import user_folder

T = TypeVar("T")
Hex32 = Annotated[str, Meta(pattern=r"\A[0-9a-f]{64}\Z")]
Locked = list[str]  # base64, in lines that mail programs leave whole
LINKS = 2**15  # in a chain of dice shares
LARGEST_CONTENT = 64_000_000  # bytes, once unpacked
_LINE, _NONCE, _STRIDE, _BLOCK = 72, 12, 128, 1024


def derive(secret: bytes, *labels: object) -> bytes:
    return HKDF(SHA256(), 32, None, msgspec.json.encode(["hexfront", *labels])).derive(secret)


def hashed(share: str, times: int = 1) -> str:
    link = bytes.fromhex(share)
    for _ in range(times):
        link = sha256(link).digest()
    return link.hex()


def lock(key: bytes, value: object) -> Locked:
    nonce, packed = os.urandom(_NONCE), zlib.compress(msgspec.json.encode(value))
    packed += bytes(-len(packed) % _BLOCK)  # or its length would tell how many orders a plot has
    text = b64encode(nonce + ChaCha20Poly1305(key).encrypt(nonce, packed, None)).decode()
    return [text[at : at + _LINE] for at in range(0, len(text), _LINE)]


def unlock(key: bytes, lines: Locked, kind: type[T]) -> T:
    try:
        data, unpacker = b64decode("".join(lines)), zlib.decompressobj()
        packed = ChaCha20Poly1305(key).decrypt(data[:_NONCE], data[_NONCE:], None)
        text = unpacker.decompress(packed, LARGEST_CONTENT)
        if not unpacker.eof:
            raise DataError(f"its encrypted part is over the limit of {LARGEST_CONTENT:,} bytes")
        return msgspec.json.decode(text, type=kind)
    except (InvalidTag, ValueError, RecursionError, zlib.error, msgspec.MsgspecError):
        raise DataError("its encrypted part does not open") from None


def is_signed(key: str, message: bytes, signature: str) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(bytes.fromhex(key)).verify(bytes.fromhex(signature), message)
    except (InvalidSignature, ValueError):
        return False
    return True


def fingerprint(signing_key: str) -> str:
    digest = hashed(signing_key)[:24].upper()
    return " ".join(digest[at : at + 4] for at in range(0, len(digest), 4))


def identity_path() -> Path:
    return user_folder("settings") / "identity.toml"


class _Stored(Struct, forbid_unknown_fields=True):
    format: Annotated[int, Meta(ge=1, le=1)]
    secret: str


class Identity:
    def __init__(self, secret: bytes) -> None:
        self._secret = secret
        self._signer = Ed25519PrivateKey.from_private_bytes(derive(secret, "signing"))
        self._exchanger = X25519PrivateKey.from_private_bytes(derive(secret, "exchange"))

    @classmethod
    def load(cls) -> Self:
        """This player's, which is made on first use."""
        path = identity_path()
        if not os.path.lexists(path):
            _create(path)
        tables = read_toml(path)
        with blaming(path):
            secret = "".join(msgspec.convert(tables, _Stored).secret.split())
            if not re.fullmatch("[0-9a-fA-F]{64}", secret):
                raise DataError("its secret is not 64 hexadecimal digits. Put your copy of the file back")
        return cls(bytes.fromhex(secret))

    @cached_property
    def signing_key(self) -> str:
        return self._signer.public_key().public_bytes_raw().hex()

    @cached_property
    def exchange_key(self) -> str:
        return self._exchanger.public_key().public_bytes_raw().hex()

    def sign(self, message: bytes) -> str:
        return self._signer.sign(message).hex()

    def private(self, game: str, *labels: object) -> bytes:
        """A value that only this player can work out."""
        return derive(self._secret, game, *labels)

    def game_key(self, game: str, their_exchange_key: str) -> bytes:
        try:
            shared = self._exchanger.exchange(
                X25519PublicKey.from_public_bytes(bytes.fromhex(their_exchange_key))
            )
        except ValueError:
            raise DataError("the opponent's key is unusable") from None
        return derive(shared, game, "game key")

    def share(self, game: str, chain: str, number: int) -> str:
        """Each share hashes to the one before, so showing one commits its owner to the next."""
        if number >= LINKS:
            raise SaveError(f"A game by mail has room for {LINKS:,} exchanges of dice, and they are used up.")
        milestone, rest = divmod(LINKS - number, _STRIDE)
        return hashed(_milestones(self.private(game, "chain", chain).hex())[milestone], rest)


@lru_cache(8)
def _milestones(seed: str) -> list[str]:
    return list(accumulate(repeat(_STRIDE, LINKS // _STRIDE), hashed, initial=seed))


def _create(path: Path) -> None:
    text = b"# Your key to your games by mail. Keep a copy, and show it to nobody.\n"
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with suppress(FileExistsError), open(path, "xb", opener=_for_its_owner) as file:
            file.write(text + toml(format=1, secret=os.urandom(32).hex()))
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise SaveError(f"Cannot write your identity to {path}: {error.strerror}.") from None


def _for_its_owner(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)
