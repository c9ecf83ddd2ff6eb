"""From characters to tokens that are each plainly prose or plainly mathematics."""
