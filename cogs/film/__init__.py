"""A finished battle as an animated GIF: `storyboarding` plans it as plain data, and `rendering` draws that."""
