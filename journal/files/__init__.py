"""The files that users hand us or take away: session files, spreadsheets and backups."""
