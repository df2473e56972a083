"""One module for each subcommand, with `add_arguments(parser)` and `run(options)`.

Every module is imported to build the parser, so each imports its heavy parts inside `run`.
"""
