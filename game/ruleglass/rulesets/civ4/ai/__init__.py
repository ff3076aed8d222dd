"""One team's turn of diplomacy, gate by gate, as in the SDK of Beyond the Sword 3.19."""
