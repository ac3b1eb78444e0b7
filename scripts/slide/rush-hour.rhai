slide()
    .about("Drive the red car to the right edge. Cars move only along their length, and one move takes a car any distance.")
    .cars()
