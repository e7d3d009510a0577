"""What a server's admins do. Whoever calls these has checked the permission."""
