"""What every use case starts from: transactions, the clock, servers, refusals."""
