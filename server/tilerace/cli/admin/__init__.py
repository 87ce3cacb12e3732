"""`tilerace admin`: the operator's commands on a store."""
