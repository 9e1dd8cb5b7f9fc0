"""Taking a store elsewhere: a Hugging Face dataset, fine-tuning data and an offline bundle."""
