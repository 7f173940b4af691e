clusters = { web = ["b", "c"] }
