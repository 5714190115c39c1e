"""What the program needs beside `Campaign`. It is no part of the public promise."""
