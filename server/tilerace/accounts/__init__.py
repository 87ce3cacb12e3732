"""What a guest does about their own identity: passkeys, devices, their data and its deletion."""
