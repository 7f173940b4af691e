# Adds a subnet between two others, which keep their keys.
subnet_ranges = { a = "10.0.1.0/24", b = "10.0.2.0/24", b2 = "10.0.5.0/24", c = "10.0.3.0/24", d = "10.0.4.0/24" }
