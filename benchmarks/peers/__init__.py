"""tilerace beside Colyseus and a plain `websockets` handler, under the same load."""
