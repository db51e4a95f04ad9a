"""Mail: messages, their attachments, and mailboxes."""
