"""What this plugin offers. Every command imports this module, so it stays light."""
