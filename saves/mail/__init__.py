"""Play by email. docs/mail-protocol.md describes the files and what they prove."""
