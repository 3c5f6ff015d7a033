"""Running users' scripts so that no file of theirs changes.

Each side is a process of its own with a private copy of the user's folders, and where the kernel
allows, it may write nowhere else.
"""
