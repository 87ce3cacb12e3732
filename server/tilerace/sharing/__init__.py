"""What other programs are told about a link: its preview in a chat app, and a calendar file."""
