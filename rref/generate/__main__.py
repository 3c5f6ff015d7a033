"""Write the generated files anew. Run this in the checkout."""

from pathlib import Path

from rref.generate.files import generated_files
from rref.session import Session

if __name__ == "__main__":
    with Session() as session:
        for path, text in generated_files(session, Path.cwd()):
            path.write_text(text, "utf-8")
