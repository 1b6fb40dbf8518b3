"""A course in playing well. tests/ai/training/test_course.py proves what it says."""
