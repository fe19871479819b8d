"""A plain player of any patience: the measure of a deal's ease, and the adviser of games but Klondike."""
