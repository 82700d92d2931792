"""Who plays whom for what: gold rooms, the queue, dealing and settling."""
