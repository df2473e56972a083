"""The methods behind the workbook on language and meaning.

Nothing is imported here, so that a notebook pays only for the modules that it uses::

    from lablib import complexity, datasets
"""
