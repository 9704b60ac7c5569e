"""The pictures of each lesson: a pure scene function, and a widget that drives it."""
