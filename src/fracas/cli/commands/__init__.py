"""Each subcommand, with its flags."""
