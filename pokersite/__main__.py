from pokersite.cli import main

main()
