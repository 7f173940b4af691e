# Removes subnet b and replaces subnet d.
subnet_ranges = { a = "10.0.1.0/24", c = "10.0.3.0/24", d = "10.0.5.0/24" }
