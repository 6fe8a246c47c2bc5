"""The terminal app and the batch commands.

screens/   The windows, and the desktop that holds them.
widgets/   What windows are made of, the base class `Window` included.
commands/  The batch commands.
views/     Pure functions from results to text, for both commands and screens.
locale/    The translations.

The files beside those folders serve them all:

launch, app               Starting and ending the app, and handing each key to its action.
actions                   Tables of actions, which keys, menus, the palette and the footer read.
jobs, delay, pauses       Work on threads, work that is put off, and keeping both from slowing keys.
reports                   Saving a report in the user's language.
notices, journal          The line above the footer, and the steps that the Console lists.
language, themes, glyphs  The user's language, the colours, and ASCII mode.
preferences, appearance   What the user prefers, and putting it into effect.
recovery, query_results   The files that the app keeps for itself.
clipboard                 Copying, also from within tmux.
"""
