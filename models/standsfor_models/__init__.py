"""The trained taggers of standsfor, one folder each, under CC BY-NC-SA 4.0."""
