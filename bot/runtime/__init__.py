"""What runs behind every feature: the clock, events, jobs and flood control."""
