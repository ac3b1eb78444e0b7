mines()
    .about("Every number is one more or one less than the mines around it.")
    .meaning("every number is off by one")
    .clue(|count| [count - 1, count + 1])
