mines()
    .about("About one safe cell in three shows a question mark in place of its number.")
    .hidden(33)
