"""What a front end needs beside `Campaign`. It is no part of the public promise."""
