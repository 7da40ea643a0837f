"""Tables of exact odds: of an action while something is varied, and of several dice."""
