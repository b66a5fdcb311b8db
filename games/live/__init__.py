"""Tables in real time: the dealer moves them on, and the hub tells the sockets."""
