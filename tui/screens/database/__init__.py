"""The Database window, which runs a query and saves its result or sends it to another window.

window          Connects, and keeps an unsaved query for recovery.
results         The actions that save the result, or send it on.
query_tab       The tables, the editor and the preview.
connection_tab  The form for an address, and the earlier connections.
stored          The file in which those connections are remembered, without passwords.
deleting        Deleting the results that were sent to other windows.
"""
