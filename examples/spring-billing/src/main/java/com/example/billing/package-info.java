/** A billing service on Spring Boot. Only its jobs name a class of Rowhold. */
package com.example.billing;
