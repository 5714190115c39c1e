"""Setting a PC up: their joining, and the answers to the steps of their playbook."""
