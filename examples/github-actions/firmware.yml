# Copy to .github/workflows/. Set the repository variable AVRHIL_DEB_URL to where you keep the .deb.
# Failures appear as annotations on the scenario's line, and in the run's summary.
name: Firmware

on: [push, pull_request]

permissions:
  contents: read

jobs:
  scenarios:
    runs-on: ubuntu-latest
    container: debian:12
    steps:
      - name: Install avrhil
        env:
          AVRHIL_DEB_URL: ${{ vars.AVRHIL_DEB_URL }}
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends ca-certificates curl
          curl --fail --location --output /tmp/avrhil.deb "$AVRHIL_DEB_URL"
          apt-get install --yes --no-install-recommends /tmp/avrhil.deb

      - uses: actions/checkout@v4

      # The job's container isolates the build, and does not let bubblewrap start.
      - name: Build the firmware
        run: avrhil build firmware -o firmware.elf --no-sandbox

      - name: Run the scenarios
        run: avrhil run scenarios --firmware firmware.elf --junit junit.xml --html report.html

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: reports
          path: |
            report.html
            junit.xml
