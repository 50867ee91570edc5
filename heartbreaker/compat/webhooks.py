"""What the webhooks of 1.0.0 gave up on. Every failure is retried now."""

REJECTED = {400, 413, 422}
